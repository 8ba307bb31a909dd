<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.truetap</groupId>
    <artifactId>truetap-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>truetap-flow</artifactId>
  <name>Truetap flows</name>
  <description>YAML flows that resume safely.</description>

  <properties>
    <module.name>dev.truetap.flow</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-report</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-tape</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-stub</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
