"""The only SQL: tables, the log, access, migrations and change notifications."""
