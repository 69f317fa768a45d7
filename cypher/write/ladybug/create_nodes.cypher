CREATE NODE TABLE <label> (<columns>, PRIMARY KEY (id))
