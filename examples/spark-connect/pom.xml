<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.example</groupId>
  <artifactId>spark-connect-example</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>

  <!-- Two modules, because Spark and its Connect client cannot share a class path. -->
  <modules>
    <module>server</module>
    <module>client</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
</project>
