<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pagewise</groupId>
    <artifactId>pagewise</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>pagewise-routines</artifactId>
  <description>Runs the functions that users wrote in PL/pgSQL and SQL.</description>

  <properties>
    <pagewise.root>${project.basedir}/../..</pagewise.root>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pagewise</groupId>
      <artifactId>pagewise-optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>io.pagewise</groupId>
      <artifactId>pagewise-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
