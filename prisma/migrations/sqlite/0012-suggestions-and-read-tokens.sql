-- CreateTable
CREATE TABLE "Suggestion" (
    "runSeq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "label" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "at" REAL NOT NULL
);

-- AlterTable
ALTER TABLE "SendToken" ADD COLUMN "access" TEXT NOT NULL DEFAULT 'sender';
