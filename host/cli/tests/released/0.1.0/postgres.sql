-- Fails unless the database has this release's migrations, unchanged.
DO $$ BEGIN
    ASSERT EXISTS (SELECT 1 FROM _sqlx_migrations WHERE version = 1 AND encode(checksum, 'hex') =
        '92deae81f16cb5ea269d00875c848860b01461e95f2518763efaffa8b5072d66a8a6c981f6d3210bd43553796f7e040d');
END $$;
