package mazetrace;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Runs a program's main method, and writes a step wherever Instrument has put a call. */
public class Journal {
  static final int MOST_STEPS = Integer.parseInt(System.getenv("MAZETRACE_STEPS"));
  static final int MOST_ITEMS = 4096;
  static final int DEEPEST = 1000; // calls

  static class Call {
    String method;
    int source, line;
    boolean isFirst; // of its method, among those under way
    Map<String, Object> variables = new LinkedHashMap<>();
  }

  static PrintStream file;
  static int steps;
  public static boolean isThrowing; // so that a crash ends at its own line
  static final List<Call> calls = new ArrayList<>();
  static final Set<Class<?>> classes = new LinkedHashSet<>();
  static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
  static final Map<Class<?>, List<Field>> fields = new HashMap<>();
  static final Map<String, Object> globals = new LinkedHashMap<>();
  static final Set<Object> records = Collections.newSetFromMap(new IdentityHashMap<>());
  static final Map<Object, Integer> numbers = new IdentityHashMap<>();
  static final Map<Object, String> written = new IdentityHashMap<>();
  static final Deque<Object> pending = new ArrayDeque<>();

  public static void main(String[] name) throws Exception {
    file = new PrintStream(new FileOutputStream(System.getenv("MAZETRACE_JOURNAL")));
    records.add(globals);
    value(globals);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end("finished", "")));
    try {
      Method main = Class.forName(name[0]).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (InvocationTargetException | ExceptionInInitializerError crash) {
      end("crashed", crash.getCause().getClass().getSimpleName());
    }
  }

  static void end(String how, String why) {
    System.out.flush();
    file.println("{\"ended\":\"" + how + "\",\"why\":" + quoted(why) + "}");
    Runtime.getRuntime().halt(0);
  }

  public static synchronized void enter(String method) {
    Call call = new Call();
    call.method = method;
    call.isFirst = calls.stream().noneMatch(each -> each.method.equals(method));
    calls.add(call);
    records.add(call.variables);
    classes.add(STACK.getCallerClass());
  }

  /** What the caller's line goes on to do is that line's doing. */
  public static synchronized void leave() {
    calls.remove(calls.size() - 1);
    if (!calls.isEmpty() && !isThrowing) write(calls.get(calls.size() - 1));
  }

  /** Gives true, so that it can stand in a loop's condition. */
  public static synchronized boolean step(int source, int line, String names, Object[] values) {
    Call call = calls.get(calls.size() - 1);
    String[] each = names.split(",");
    call.variables.clear();
    for (int at = 0; at < values.length; at++) call.variables.put(each[at], values[at]);
    call.source = source;
    call.line = line;
    isThrowing = false;
    write(call);
    return true;
  }

  static void write(Call call) {
    for (Class<?> type : new ArrayList<>(classes)) read(type, null, globals);
    value(globals);
    for (Call other : calls) if (other.isFirst || other == call) value(other.variables);
    String changes = changes();
    file.println(
        "{\"file\":" + call.source + ",\"line\":" + call.line + ",\"depth\":" + calls.size() + ",\"call\":"
            + numbers.get(call.variables) + ",\"name\":" + quoted(call.method) + ",\"objects\":" + changes + "}");
    if (++steps >= MOST_STEPS || calls.size() > DEEPEST) end("cut-short", "");
  }

  static String changes() {
    StringJoiner changed = new StringJoiner(",", "{", "}");
    Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    while (!pending.isEmpty()) {
      Object thing = pending.pop();
      if (!visited.add(thing)) continue;
      String now = contents(thing);
      if (!now.equals(written.put(thing, now))) changed.add("\"" + numbers.get(thing) + "\":" + now);
    }
    return changed.toString();
  }

  @SuppressWarnings("unchecked")
  static String contents(Object thing) {
    if (records.contains(thing)) return record((Map<String, Object>) thing);
    if (isLibrarys(thing) && thing instanceof Map) return list(((Map<?, ?>) thing).keySet().toArray());
    if (isLibrarys(thing) && thing instanceof Collection) return list(((Collection<?>) thing).toArray());
    if (isLibrarys(thing) && thing instanceof Map.Entry) {
      return list(new Object[] {((Map.Entry<?, ?>) thing).getKey(), ((Map.Entry<?, ?>) thing).getValue()});
    }
    if (thing.getClass().isArray()) return list(thing);
    Map<String, Object> named = new LinkedHashMap<>();
    for (Class<?> each = thing.getClass(); each != null; each = each.getSuperclass()) read(each, thing, named);
    return record(named);
  }

  /** None of the program's own methods may be called, since it would take steps of its own. */
  static boolean isLibrarys(Object thing) {
    return thing.getClass().getClassLoader() == null;
  }

  /** A class's own fields of an object, or with none its static ones. */
  static void read(Class<?> type, Object thing, Map<String, Object> into) {
    if (!fields.containsKey(type)) {
      fields.put(type, new ArrayList<>());
      for (Field field : type.getDeclaredFields()) {
        boolean isOwn = type.getClassLoader() != null;
        if (isOwn) field.setAccessible(true);
        boolean isOpen = Modifier.isPublic(field.getModifiers()) && type.getName().startsWith("java.awt");
        if (!field.isSynthetic() && (isOwn || isOpen)) fields.get(type).add(field);
      }
    }
    for (Field field : fields.get(type)) {
      try {
        if (Modifier.isStatic(field.getModifiers()) == (thing == null)) into.put(field.getName(), field.get(thing));
      } catch (IllegalAccessException hidden) {
        // It is left out.
      }
    }
  }

  static String record(Map<String, Object> named) {
    StringJoiner text = new StringJoiner(",", "{", "}");
    for (String name : named.keySet()) text.add(quoted(name) + ":" + value(named.get(name)));
    return text.toString();
  }

  static String list(Object array) {
    StringJoiner text = new StringJoiner(",", "[", "]");
    int length = Math.min(MOST_ITEMS, Array.getLength(array));
    for (int at = 0; at < length; at++) text.add(value(Array.get(array, at)));
    return text.toString();
  }

  static String value(Object thing) {
    if (thing == null || thing instanceof Boolean) return "" + thing;
    if (thing instanceof Enum) return quoted("" + ((Enum<?>) thing).name()); // none while it is made
    if (isLibrarys(thing) && thing instanceof Number) return "" + ((Number) thing).longValue();
    if (thing instanceof Character && (Character) thing < ' ') return "" + (int) (Character) thing;
    if (thing instanceof Character || (isLibrarys(thing) && thing instanceof CharSequence)) {
      return quoted(thing.toString());
    }
    numbers.putIfAbsent(thing, numbers.size());
    pending.push(thing);
    return "[" + numbers.get(thing) + "]";
  }

  static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (char letter : text.substring(0, Math.min(300, text.length())).toCharArray()) {
      if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') quoted.append(letter);
      else quoted.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
    }
    return quoted.append('"').toString();
  }
}
