package dev.planunit.internal.spark.dryrun;

import dev.planunit.internal.spark.disk.GuardedDisk;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFs;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.Path;

/** The guarded disk behind Hadoop's {@code FileContext}, through which Delta commits and streams write checkpoints. */
final class GuardedFileContext extends ChecksumFs {
    /** Hadoop calls this by reflection. */
    GuardedFileContext(URI uri, Configuration conf) throws IOException, URISyntaxException {
        super(new Disk(conf));
        if (!"file".equals(uri.getScheme())) {
            FileGuard.check("open", new Path(uri));
            throw new IOException("A session that was made during a dry run cannot open " + uri.getScheme() + " files");
        }
    }

    private static final class Disk extends DelegateToFileSystem {
        Disk(Configuration conf) throws IOException, URISyntaxException {
            super(FsConstants.LOCAL_FS_URI, new GuardedDisk(), conf, "file", false);
        }

        @Override
        public boolean isValidName(String path) {
            return true;
        }
    }
}
