-- CreateTable
CREATE TABLE "ModePeriod" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repoId" INTEGER NOT NULL,
    "machine" TEXT NOT NULL,
    "handlerId" INTEGER NOT NULL,
    "mode" TEXT NOT NULL,
    "since" REAL NOT NULL,
    "until" REAL,
    "by" TEXT,
    "ending" TEXT,
    "told" INTEGER NOT NULL DEFAULT 0
);

-- AlterTable
ALTER TABLE "Series" ADD COLUMN "enforced" BOOLEAN NOT NULL DEFAULT true;

-- CreateIndex
CREATE INDEX "Series_enforced_idx" ON "Series"("enforced");

-- CreateIndex
CREATE UNIQUE INDEX "ModePeriod_repoId_machine_handlerId_mode_since_key" ON "ModePeriod"("repoId", "machine", "handlerId", "mode", "since");
