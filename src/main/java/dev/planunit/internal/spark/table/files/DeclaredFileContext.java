package dev.planunit.internal.spark.table.files;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/** PlanUnit's scheme for Hadoop's {@code FileContext}, through which Delta commits, so that it learns why it cannot. */
public final class DeclaredFileContext extends DelegateToFileSystem {
    public static final String SETTING = "fs.AbstractFileSystem." + Mount.SCHEME + ".impl";

    public DeclaredFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
        super(uri, new DeclaredFileSystem(), conf, Mount.SCHEME, false);
    }
}
