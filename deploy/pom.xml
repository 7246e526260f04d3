<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.pagewise</groupId>
    <artifactId>pagewise</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>pagewise-deploy</artifactId>
  <description>Tests of the container image, the Compose file and the Helm chart.</description>

  <dependencies>
    <dependency>
      <groupId>io.pagewise</groupId>
      <artifactId>pagewise-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Under testing/with-docker the tests join Docker's network namespace, and Maven stays outside. -->
    <profile>
      <id>private-docker</id>
      <activation>
        <property>
          <name>env.PAGEWISE_DOCKER_JAVA</name>
        </property>
      </activation>
      <properties>
        <jvm>${env.PAGEWISE_DOCKER_JAVA}</jvm>
      </properties>
    </profile>
  </profiles>
</project>
