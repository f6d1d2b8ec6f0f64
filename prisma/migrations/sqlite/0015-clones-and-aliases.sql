-- AlterTable
ALTER TABLE "GateTest" ADD COLUMN "failingSince" REAL;

-- CreateTable
CREATE TABLE "Clone" (
    "path" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "remote" TEXT NOT NULL,

    PRIMARY KEY ("path", "machine")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "VersionAlias" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "codeHash" TEXT NOT NULL,
    "version" TEXT NOT NULL
);
