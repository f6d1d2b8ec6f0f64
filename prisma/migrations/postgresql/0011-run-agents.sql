-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "agent" TEXT NOT NULL DEFAULT 'claude-code';

-- AlterTable
ALTER TABLE "Series" ADD COLUMN     "agent" TEXT NOT NULL DEFAULT 'claude-code';
