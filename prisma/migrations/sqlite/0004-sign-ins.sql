-- CreateTable
CREATE TABLE "SignIn" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "expiresAt" REAL NOT NULL
);
