package dev.planunit.plan;

/**
 * An amount of stored data.
 *
 * @param partitions 1 for an unpartitioned table that holds any data
 * @param files the number of data files
 * @param bytes their size on disk
 */
public record Volume(long partitions, long files, long bytes) {}
