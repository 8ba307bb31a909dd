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

  <artifactId>truetap-cli</artifactId>
  <name>Truetap command line</name>
  <description>The command line.</description>

  <properties>
    <module.name>dev.truetap.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-flow</artifactId>
    </dependency>
    <!-- The archive provides it in lib/script, so that the engine is not on the class path. -->
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-script</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-tape</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-report</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-mcp</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-retry</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-stub</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.truetap.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
            </manifest>
            <manifestEntries>
              <Class-Path>script/truetap-script-${project.version}.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/archive/assembly.xml</descriptor>
              </descriptors>
              <finalName>truetap</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
