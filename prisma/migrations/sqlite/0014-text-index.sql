-- CreateTable
CREATE TABLE "RunText" (
    "runSeq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "text" TEXT NOT NULL
);

-- Without positions the index is far smaller, and its candidates are checked against the text.
CREATE VIRTUAL TABLE "_text_index" USING fts5(
    "text", content = 'RunText', content_rowid = 'runSeq', tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
);

CREATE TRIGGER "RunText_added" AFTER INSERT ON "RunText" BEGIN
    INSERT INTO "_text_index" (rowid, "text") VALUES (new."runSeq", new."text");
END;

CREATE TRIGGER "RunText_deleted" AFTER DELETE ON "RunText" BEGIN
    INSERT INTO "_text_index" ("_text_index", rowid, "text") VALUES ('delete', old."runSeq", old."text");
END;
