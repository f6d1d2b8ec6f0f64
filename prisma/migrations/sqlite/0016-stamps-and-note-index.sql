-- AlterTable
ALTER TABLE "Series" ADD COLUMN "stamp" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "NoteCount_seriesId_kind_day_idx" ON "NoteCount"("seriesId", "kind", "day");
