"""The app at a table: `visit` follows the session, and the other modules are its dialogs."""
