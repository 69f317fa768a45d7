DROP TABLE <table>
