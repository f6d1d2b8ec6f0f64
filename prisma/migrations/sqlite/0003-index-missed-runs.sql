-- CreateIndex
CREATE INDEX "Expectation_missed_idx" ON "Expectation"("missed");
