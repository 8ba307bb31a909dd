<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not pin the versions of the user's other libraries. -->
  <groupId>dev.truetap</groupId>
  <artifactId>truetap-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Truetap bill of materials</name>
  <description>One version for all of Truetap's jars.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-contracts</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-stub</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-tape</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-report</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-mcp</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-webdriver</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-flow</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-script</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-junit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.truetap</groupId>
        <artifactId>truetap-cli</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
