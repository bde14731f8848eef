import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;

/** An agent that records the stacks of the running threads every two milliseconds. */
public class JudgeTracer extends Thread {
    public static void premain(String arguments) {
        Thread tracer = new JudgeTracer();
        tracer.setDaemon(true);
        tracer.start();
    }

    @Override
    public void run() {
        try (FileOutputStream out = new FileOutputStream("judge-trace", true)) {
            while (true) {
                Thread.sleep(2);
                StringBuilder text = new StringBuilder();
                for (Map.Entry<Thread, StackTraceElement[]> entry : Thread.getAllStackTraces().entrySet()) {
                    Thread thread = entry.getKey();
                    if (!thread.isDaemon() && thread.getState() == State.RUNNABLE) {
                        describe(entry.getValue(), text);
                    }
                }
                out.write(text.toString().getBytes("UTF-8"));
            }
        } catch (IOException | InterruptedException | OutOfMemoryError stopped) {
            // The trace ends here.
        }
    }

    private static void describe(StackTraceElement[] frames, StringBuilder text) {
        for (int i = 0; i < frames.length && i < 64; i++) {
            StackTraceElement frame = frames[i];
            text.append(i == 0 ? "Stack\n" : "");
            if (frame.getClassName().startsWith("java.lang.invoke.")) {
                continue; // the plumbing of lambdas and of + on strings
            }
            text.append("  File \"").append(frame.getFileName()).append("\", line ")
                .append(Math.max(0, frame.getLineNumber())).append(" in ").append(frame.getClassName()).append('.')
                .append(frame.getMethodName()).append('\n');
        }
    }
}
