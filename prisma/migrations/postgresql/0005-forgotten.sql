-- CreateTable
CREATE TABLE "Forgotten" (
    "kind" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "until" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "chars" INTEGER NOT NULL DEFAULT 0,
    "sum" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Forgotten_pkey" PRIMARY KEY ("kind","hash")
);
