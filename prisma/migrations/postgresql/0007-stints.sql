-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "checkout" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "Stint" (
    "handlerId" INTEGER NOT NULL,
    "repoId" INTEGER NOT NULL,
    "version" TEXT NOT NULL,
    "firstAt" DOUBLE PRECISION NOT NULL,
    "lastAt" DOUBLE PRECISION NOT NULL,
    "firstIn" INTEGER NOT NULL,
    "lastIn" INTEGER NOT NULL,

    CONSTRAINT "Stint_pkey" PRIMARY KEY ("handlerId","repoId","version","firstAt")
);
