// A query's rows as slices of its columns, which the driver decodes far faster than one record a row.
// collect() drops nulls, so they travel as false.
CALL () {
<query>
}
WITH <collected>
UNWIND range(0, size(<first>) - 1, $rows) AS start
RETURN <sliced>
