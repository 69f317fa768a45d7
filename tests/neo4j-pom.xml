<!-- Names the Neo4j server that the tests and `make neo4j` run. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>collabcast</groupId>
  <artifactId>neo4j-for-tests</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
