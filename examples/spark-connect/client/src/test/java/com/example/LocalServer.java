package com.example;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A Spark Connect server in a JVM of its own, which listens on the loopback address only. */
final class LocalServer {
    private static final String HOST = "127.0.0.1";
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Path log = Path.of("target", "server.log");
    private final int port;
    private final Process process;

    LocalServer(Path directory) throws IOException, InterruptedException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        ProcessBuilder server = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "-Dspark.master=local[2]",
                "-Dspark.ui.enabled=false",
                "-Dspark.connect.grpc.binding.address=" + HOST,
                "-Dspark.connect.grpc.binding.port=" + port,
                System.getProperty("server.main"));
        String classPath = Files.readString(Path.of(System.getProperty("server.classpath.file")));
        server.environment().put("CLASSPATH", classPath.strip());
        server.environment().put("SPARK_LOCAL_IP", HOST);
        process = server.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        awaitPort();
    }

    String url() {
        return "sc://" + HOST + ":" + port;
    }

    void stop() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    private void awaitPort() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return;
            } catch (IOException notYet) {
                if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                    stop();
                    throw new IOException("The server did not start; see " + log.toAbsolutePath(), notYet);
                }
                Thread.sleep(200);
            }
        }
    }
}
