"""The pages of a table, and the host's page for starting one."""
