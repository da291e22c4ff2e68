"""Opening a table: hosting one, joining one, or going back to one."""
