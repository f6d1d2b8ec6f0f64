-- CreateTable
CREATE TABLE "SignIn" (
    "hash" TEXT NOT NULL,
    "expiresAt" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SignIn_pkey" PRIMARY KEY ("hash")
);
