-- AlterTable
ALTER TABLE "SendToken" ADD COLUMN     "access" TEXT NOT NULL DEFAULT 'sender';

-- CreateTable
CREATE TABLE "Suggestion" (
    "runSeq" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Suggestion_pkey" PRIMARY KEY ("runSeq")
);
