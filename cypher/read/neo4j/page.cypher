// A query's rows for one range of its first node. They travel as columns, which the driver decodes far
// faster than one record a row. collect() drops nulls, so those travel as false.
MATCH (<node>:<label>)
WHERE <node>.id >= $first_id AND <node>.id <= $last_id
CALL (<node>) {
<query>
}
RETURN <collected>
