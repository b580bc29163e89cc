package com.example;

import java.net.InetSocketAddress;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connect.service.SparkConnectService;
import org.sparkproject.connect.grpc.netty.NettyServerBuilder;

/** Starts Spark 3.5's Connect service on one address. Spark's own launcher listens on all of them before 4.0. */
public class LoopbackServer {
    public static void main(String[] arguments) throws Exception {
        SparkSession.builder().getOrCreate();
        InetSocketAddress address = new InetSocketAddress(
                System.getProperty("spark.connect.grpc.binding.address"),
                Integer.getInteger("spark.connect.grpc.binding.port"));
        NettyServerBuilder.forAddress(address)
                .addService(new SparkConnectService(false))
                .build()
                .start()
                .awaitTermination();
    }
}
