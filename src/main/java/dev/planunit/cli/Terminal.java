package dev.planunit.cli;

import java.io.InputStream;
import java.io.PrintWriter;

/** Where a command reads and prints. */
record Terminal(InputStream in, PrintWriter out, boolean colour) {}
