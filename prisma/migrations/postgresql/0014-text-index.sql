-- CreateTable
CREATE TABLE "RunText" (
    "runSeq" INTEGER NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "RunText_pkey" PRIMARY KEY ("runSeq")
);

-- Where pg_trgm cannot be had, a search reads the table, and finds the same.
DO $$ BEGIN
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    CREATE INDEX "RunText_text_idx" ON "RunText" USING gin ("text" gin_trgm_ops);
EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported OR undefined_object THEN NULL;
END $$;
