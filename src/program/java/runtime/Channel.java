package recurtrace;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;

/** Sends events to recurtrace. recording/events.rs and run/channel.rs describe the format. */
final class Channel {
    static final String FOLDER = System.getenv("RECURTRACE_FOLDER");
    static final Object LOCK = new Object();
    private static final ThreadLocal<ThreadState> THREAD = new ThreadLocal<ThreadState>() {
        @Override
        protected ThreadState initialValue() {
            return new ThreadState();
        }
    };

    private static final int SENT = 0, HELD = 8, START = 16, EVENT_HEADER = 9;
    private static final FileOutputStream PIPE;
    private static final ByteBuffer TAIL;

    /** The call that recurtrace takes to be current, which another thread may have changed. */
    static int reportedCurrent;

    /** Most programs have one thread, and this finds its state faster than `THREAD` does. */
    static ThreadState recent = THREAD.get();

    static final class ThreadState {
        final Thread owner = Thread.currentThread();
        /** The innermost open call, and its number. */
        Call call;
        int current;
        /** While this is above 0, what the thread writes has been copied already. */
        int muted;
    }

    static {
        try (RandomAccessFile file = new RandomAccessFile(FOLDER + "/tail", "rw")) {
            PIPE = new FileOutputStream(System.getenv("RECURTRACE_PIPE"));
            TAIL = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            TAIL.order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private Channel() {}

    static ThreadState thread() {
        ThreadState state = recent;
        return state.owner == Thread.currentThread() ? state : (recent = THREAD.get());
    }

    static void send(ThreadState thread, char letter, int number, String payload) {
        send(thread, letter, number, payload.getBytes(StandardCharsets.UTF_8));
    }

    static void send(ThreadState thread, char letter, int number, byte[] payload) {
        synchronized (LOCK) {
            if (reportedCurrent != thread.current) {
                append('S', thread.current, new byte[0]);
                reportedCurrent = thread.current;
            }
            append(letter, number, payload);
        }
    }

    private static void append(char letter, int number, byte[] payload) {
        int held = (int) TAIL.getLong(HELD);
        int total = held + EVENT_HEADER + payload.length;
        boolean fits = START + total <= TAIL.capacity();
        ByteBuffer target = fits ? TAIL : ByteBuffer.allocate(total).order(ByteOrder.LITTLE_ENDIAN);
        if (fits) {
            TAIL.position(START + held);
        } else {
            TAIL.position(START);
            TAIL.get(target.array(), 0, held);
            target.position(held);
        }
        target.put((byte) letter).putInt(payload.length).putInt(number).put(payload);
        if (fits) {
            TAIL.putLong(HELD, total);
            return;
        }
        try {
            PIPE.write(target.array());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        TAIL.putLong(HELD, 0).putLong(SENT, TAIL.getLong(SENT) + total);
    }
}
