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

  <artifactId>truetap-conformance</artifactId>
  <name>Truetap conformance</name>
  <description>Contract drivers, death-and-resume arms, the fault simulation and benchmarks.</description>

  <properties>
    <module.name>dev.truetap.conformance</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.source.skip>true</maven.source.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <jmh.version>1.37</jmh.version>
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
      <artifactId>truetap-junit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.truetap</groupId>
      <artifactId>truetap-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.resilience4j</groupId>
      <artifactId>resilience4j-retry</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- JMH writes its harness in a pass of its own, which the lint does not see. -->
          <execution>
            <id>jmh</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <proc combine.self="override"/>
              <includes>
                <include>**/bench/*Benchmark.java</include>
              </includes>
              <generatedSourcesDirectory>${project.build.directory}/jmh-sources</generatedSourcesDirectory>
              <annotationProcessorPaths>
                <path>
                  <groupId>org.openjdk.jmh</groupId>
                  <artifactId>jmh-generator-annprocess</artifactId>
                  <version>${jmh.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- What ./run starts: this jar and all that it needs, in one folder. -->
    <profile>
      <id>conformance-launcher</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${project.build.directory}/launcher/lib</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
