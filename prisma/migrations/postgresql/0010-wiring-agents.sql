-- AlterTable
ALTER TABLE "Wiring" ADD COLUMN     "agents" TEXT NOT NULL DEFAULT 'claude-code';
