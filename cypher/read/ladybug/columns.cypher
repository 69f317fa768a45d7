// The properties that a table has in this file, which an earlier release may have written.
CALL table_info('<table>')
RETURN name
