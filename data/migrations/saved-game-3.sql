-- A saved game, format 3: news has its kind and parts beside its text.

-- Such as 'city_grew'. News from format 2 is 'untyped'. The column `kind` holds the category.
ALTER TABLE news ADD COLUMN kind_name TEXT NOT NULL DEFAULT 'untyped';
-- Packed like a state. NULL if there are none.
ALTER TABLE news ADD COLUMN parts BLOB;
