package mazetrace;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/** Runs a program's main method, and writes a step whenever Debugger calls it. */
public class Journal {
  static final int MOST_STEPS = Integer.parseInt(System.getenv("MAZETRACE_STEPS"));
  static final int MOST_ITEMS = 4096;
  static final int DEEPEST = 1000; // calls

  /** A value that is JSON already. */
  static class Plain {
    String text;
  }

  static class Call {
    int depth;
    String caller, method;
    boolean isFirst; // of its method, among those under way
    Map<String, Object> variables = new LinkedHashMap<>();
  }

  static PrintStream file;
  static int steps;
  static final List<Call> calls = new ArrayList<>();
  static final Map<String, Class<?>> classes = new LinkedHashMap<>();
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

  /** The text has the file, line, depth, caller, class and method; and then a variable to a line. */
  static synchronized void step(
      String text, Object a, Object b, Object c, Object d, Object e, Object f, Object g, Object h,
      Object i, Object j, Object k, Object l, Object m, Object n, Object o, Object p)
      throws Exception {
    Iterator<Object> objects = Arrays.asList(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p).iterator();
    String[] lines = text.split("\n");
    Call call = enter(Integer.parseInt(lines[2]), lines[3], lines[4] + "." + lines[5]);
    call.variables.clear();
    for (int at = 6; at < lines.length; at++) {
      String[] parts = lines[at].split("=", 2);
      Plain plain = new Plain();
      plain.text = parts[1];
      call.variables.put(parts[0], parts[1].isEmpty() ? objects.next() : plain);
    }
    if (!classes.containsKey(lines[4])) classes.put(lines[4], Class.forName(lines[4]));
    for (Class<?> each : classes.values()) read(each, null, globals);
    value(globals);
    for (Call each : calls) if (each.isFirst || each == call) value(each.variables);
    String changes = changes();
    file.println(
        "{\"file\":" + lines[0] + ",\"line\":" + lines[1] + ",\"depth\":" + lines[2] + ",\"call\":"
            + numbers.get(call.variables) + ",\"name\":" + quoted(lines[5]) + ",\"objects\":" + changes + "}");
    if (++steps >= MOST_STEPS || call.depth > DEEPEST) end("cut-short", "");
  }

  static Call enter(int depth, String caller, String method) {
    while (!calls.isEmpty()) {
      Call top = calls.get(calls.size() - 1);
      boolean isSame = top.method.equals(method) && (caller.isEmpty() || caller.equals(top.caller));
      if (top.depth == depth && isSame) return top;
      if (top.depth < depth) break;
      calls.remove(calls.size() - 1);
    }
    Call call = new Call();
    call.depth = depth;
    call.caller = caller;
    call.method = method;
    call.isFirst = true;
    for (Call each : calls) call.isFirst &= !each.method.equals(method);
    calls.add(call);
    records.add(call.variables);
    return call;
  }

  static String changes() throws Exception {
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
  static String contents(Object thing) throws Exception {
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

  /** None of the program's own methods may be called, since Debugger would stop in it. */
  static boolean isLibrarys(Object thing) {
    return thing.getClass().getClassLoader() == null;
  }

  /** A class's own fields of an object, or with none its static ones. */
  static void read(Class<?> type, Object thing, Map<String, Object> into) throws Exception {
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
      if (Modifier.isStatic(field.getModifiers()) == (thing == null)) into.put(field.getName(), field.get(thing));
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
    if (thing instanceof Plain) return ((Plain) thing).text;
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
