-- AlterTable
ALTER TABLE "GateTest" ADD COLUMN     "failingSince" DOUBLE PRECISION;

-- CreateTable
CREATE TABLE "Clone" (
    "path" TEXT NOT NULL,
    "machine" TEXT NOT NULL,
    "repoId" INTEGER NOT NULL,
    "remote" TEXT NOT NULL,

    CONSTRAINT "Clone_pkey" PRIMARY KEY ("path","machine")
);

-- CreateTable
CREATE TABLE "VersionAlias" (
    "hash" TEXT NOT NULL,
    "codeHash" TEXT NOT NULL,
    "version" TEXT NOT NULL,

    CONSTRAINT "VersionAlias_pkey" PRIMARY KEY ("hash")
);
