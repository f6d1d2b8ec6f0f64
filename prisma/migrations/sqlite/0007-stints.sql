-- CreateTable
CREATE TABLE "Stint" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "version" TEXT NOT NULL,
    "firstAt" REAL NOT NULL,
    "lastAt" REAL NOT NULL,
    "firstIn" INTEGER NOT NULL,
    "lastIn" INTEGER NOT NULL,

    PRIMARY KEY ("handlerId", "repoId", "version", "firstAt")
) WITHOUT ROWID;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN "checkout" INTEGER NOT NULL DEFAULT 0;
