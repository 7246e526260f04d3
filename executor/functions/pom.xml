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
  <artifactId>pagewise-functions</artifactId>
  <description>The built-in functions and aggregates.</description>

  <properties>
    <pagewise.root>${project.basedir}/../..</pagewise.root>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.pagewise</groupId>
      <artifactId>pagewise-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.dom4j</groupId>
      <artifactId>dom4j</artifactId>
    </dependency>
    <dependency>
      <groupId>jaxen</groupId>
      <artifactId>jaxen</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.opennlp</groupId>
      <artifactId>opennlp-tools</artifactId>
    </dependency>
    <dependency>
      <groupId>io.pagewise</groupId>
      <artifactId>pagewise-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
