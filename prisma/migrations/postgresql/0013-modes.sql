-- AlterTable
ALTER TABLE "Series" ADD COLUMN     "enforced" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "ModePeriod" (
    "id" SERIAL NOT NULL,
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "mode" TEXT NOT NULL,
    "since" DOUBLE PRECISION NOT NULL,
    "until" DOUBLE PRECISION,
    "by" TEXT,
    "ending" TEXT,
    "told" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "ModePeriod_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "ModePeriod_repoId_machine_handlerId_mode_since_key" ON "ModePeriod"("repoId", "machine", "handlerId", "mode", "since");

-- CreateIndex
CREATE INDEX "Series_enforced_idx" ON "Series"("enforced");
