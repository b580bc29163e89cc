package dev.planunit.internal.read.log.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.planunit.internal.text.TextFiles;
import dev.planunit.internal.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds event logs, and reads one in any of the forms that clusters leave: a file, a folder of parts or a zip. */
public final class LogFiles {
    private static final int HEAD = 512;
    private static final int DEEPEST_FOLDER = 8;
    private static final String ZIP = "PK\3\4";
    private static final Pattern FIRST_EVENT = Pattern.compile("(?s)[\\s\u00EF\u00BB\u00BF]*+\\{.*\"Event\"\\s*+:");
    private static final Pattern ATTEMPT = Pattern.compile("(.*)_([1-9]\\d{0,2})(\\.\\w++)*+");

    private LogFiles() {}

    /** The first bytes of a stream that can be reset, each as one character. */
    public static String peek(InputStream in) throws IOException {
        in.mark(HEAD);
        byte[] head = in.readNBytes(HEAD);
        in.reset();
        return new String(head, ISO_8859_1);
    }

    /** Whether a file that starts like this is meant as a log, and not as a plan's text. */
    public static boolean isLog(String head) {
        return Codec.of(head).isPresent()
                || head.startsWith(ZIP)
                || FIRST_EVENT.matcher(head).lookingAt();
    }

    public static boolean isLog(Path file) {
        try {
            return Files.isRegularFile(file) && isLog(head(file));
        } catch (IOException e) {
            // Whoever reads it next will say why that fails.
            return false;
        }
    }

    private static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD), ISO_8859_1);
        }
    }

    /** The logs below a folder, each as a file or as the folder of its parts. */
    public static List<Path> below(Path folder) {
        try {
            return List.copyOf(logs(folder).keySet());
        } catch (IOException e) {
            throw TextFiles.failure("read", folder, e);
        }
    }

    private static SortedMap<Path, List<Path>> logs(Path folder) throws IOException {
        SortedMap<Path, List<Path>> logs = new TreeMap<>();
        try (Stream<Path> walk = Files.walk(folder, DEEPEST_FOLDER, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : walk.filter(Files::isRegularFile).toList()) {
                if (LogParts.isPart(file)) {
                    logs.computeIfAbsent(
                                    Objects.requireNonNullElse(file.getParent(), folder), first -> new ArrayList<>())
                            .add(file);
                } else if (!LogParts.name(file).startsWith(".") && holdsEvents(file)) {
                    logs.put(file, List.of(file));
                }
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        return logs;
    }

    /** A cluster keeps other compressed files beside its event logs. */
    private static boolean holdsEvents(Path file) throws IOException {
        String head = head(file);
        if (Codec.of(head).isEmpty()) {
            return head.startsWith(ZIP) ? LogParts.name(file).endsWith(".zip") && !isInZip(file) : isLog(head);
        }
        try (InputStream in = Files.newInputStream(file);
                Unpacked unpacked = new Unpacked(in, 1)) {
            byte[] plain = new byte[HEAD];
            int count = unpacked.read(plain, 0, HEAD);
            return count <= 0
                    || FIRST_EVENT
                            .matcher(new String(plain, 0, count, ISO_8859_1))
                            .lookingAt();
        } catch (BadLog e) {
            // Reading it will say what is wrong.
            return true;
        }
    }

    private static boolean isInZip(Path file) {
        return file.getFileSystem().provider().getScheme().equals("jar");
    }

    public static void read(InputStream in, EventLines.Listener listener) throws IOException {
        EventLines.read(new Unpacked(in, 1), listener);
    }

    public static void read(Path log, EventLines.Listener listener) throws IOException {
        if (Files.isDirectory(log)) {
            List<Path> parts = LogParts.inOrder(onlyLog(log), listener::onGap);
            for (Path part : parts) {
                try {
                    readFile(part, listener);
                } catch (BadLog e) {
                    throw new BadLog("in " + LogParts.name(part) + ", " + e.getMessage());
                }
            }
        } else {
            readFile(LogParts.inOrder(List.of(log), listener::onGap).get(0), listener);
        }
    }

    private static void readFile(Path file, EventLines.Listener listener) throws IOException {
        if (Files.isRegularFile(file) && !isInZip(file) && head(file).startsWith(ZIP)) {
            try (FileSystem zip = openZip(file)) {
                read(zip.getPath("/"), listener);
            }
            return;
        }
        try (InputStream in = Files.newInputStream(file)) {
            double stored = isInZip(file) && Files.getAttribute(file, "zip:compressedSize") instanceof Long packed
                    ? (double) packed / Math.max(1, Files.size(file))
                    : 1;
            EventLines.read(new Unpacked(in, Math.min(1, stored)), listener);
        }
    }

    private static FileSystem openZip(Path file) throws BadLog {
        try {
            return FileSystems.newFileSystem(file);
        } catch (IOException | RuntimeException e) {
            throw new BadLog("the zip archive is damaged or cut off; download it again");
        }
    }

    /** Of the attempts of one application, which the history server puts into one zip, the last. */
    private static List<Path> onlyLog(Path folder) throws IOException {
        SortedMap<Path, List<Path>> logs = logs(folder);
        Set<String> applications = new TreeSet<>();
        SortedMap<Integer, List<Path>> attempts = new TreeMap<>();
        logs.forEach((log, parts) -> {
            Matcher attempt = ATTEMPT.matcher(LogParts.name(log));
            boolean numbered = isInZip(log) && attempt.matches();
            applications.add(
                    numbered ? attempt.group(1) : folder.relativize(log).toString());
            attempts.put(numbered ? Integer.parseInt(attempt.group(2)) : 0, parts);
        });
        if (applications.size() != 1) {
            throw new BadLog(
                    logs.isEmpty()
                            ? "it holds no event log"
                            : "it holds the logs of several applications; give one of " + Words.list(applications));
        }
        return requireNonNull(attempts.get(attempts.lastKey()));
    }
}
