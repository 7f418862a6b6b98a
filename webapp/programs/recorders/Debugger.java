package mazetrace;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/**
 * Records a Java program: java mazetrace.Debugger java FLAGS... MAIN
 *
 * <p>It stops at every line, and hands that call's variables to Journal, inside the program. Reading
 * the objects from here would take a round trip for each.
 */
public class Debugger {
  static final List<String> FILES = Arrays.asList(System.getenv("MAZETRACE_FILES").split("\n"));
  static final int MOST_OBJECTS = 16; // as many as Journal.step takes

  static VirtualMachine machine;
  static ClassType journal;

  public static void main(String[] command) throws Exception {
    start(new ArrayList<>(Arrays.asList(command)));
    ClassPrepareRequest classes = machine.eventRequestManager().createClassPrepareRequest();
    for (String name : "java.* javax.* jdk.* sun.* com.sun.* mazetrace.*".split(" ")) {
      classes.addClassExclusionFilter(name);
    }
    classes.enable();
    try {
      while (true) {
        EventSet events = machine.eventQueue().remove();
        for (Event event : events) {
          if (event instanceof ClassPrepareEvent) watch(((ClassPrepareEvent) event).referenceType());
          if (event instanceof BreakpointEvent) step((BreakpointEvent) event);
        }
        events.resume();
      }
    } catch (VMDisconnectedException ended) {
      // Journal has said how.
    } catch (Exception failure) {
      machine.exit(1); // or the rest would go unrecorded, and yet be called finished
      throw failure;
    }
  }

  static void start(List<String> command) throws Exception {
    ListeningConnector listener = null;
    for (ListeningConnector each : Bootstrap.virtualMachineManager().listeningConnectors()) {
      if (each.name().endsWith("SocketListen")) listener = each;
    }
    Map<String, Connector.Argument> settings = listener.defaultArguments();
    settings.get("localAddress").setValue("127.0.0.1");
    String address = listener.startListening(settings);
    String port = address.substring(address.lastIndexOf(':'));
    command.add(1, "-agentlib:jdwp=transport=dt_socket,address=127.0.0.1" + port);
    command.add(command.size() - 1, "mazetrace.Journal");
    new ProcessBuilder(command).inheritIO().start();
    machine = listener.accept(settings);
    listener.stopListening(settings);
  }

  static void watch(ReferenceType type) {
    try {
      if (!FILES.contains(type.sourceName())) return;
      for (Location line : type.allLineLocations()) {
        BreakpointRequest stop = machine.eventRequestManager().createBreakpointRequest(line);
        stop.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        stop.enable();
      }
    } catch (AbsentInformationException madeByTheRuntime) {
      // It has no lines.
    }
  }

  static void step(BreakpointEvent event) throws Exception {
    ThreadReference thread = event.thread();
    Location at = event.location();
    int depth = thread.frameCount();
    List<StackFrame> frames = thread.frames(0, Math.min(2, depth));
    // A loop can lead back to a method's first line, but a new call has another caller or place in it.
    String caller = at.codeIndex() > 0 ? "" : "" + frames.get(frames.size() - 1).location().codeIndex();
    StringJoiner text = new StringJoiner("\n");
    text.add("" + FILES.indexOf(at.sourceName())).add("" + at.lineNumber()).add("" + depth);
    text.add(caller).add(at.declaringType().name()).add(at.method().name());
    List<Value> objects = new ArrayList<>();
    variables(frames.get(0)).forEach((name, value) -> {
      if (value instanceof ObjectReference && objects.size() < MOST_OBJECTS) {
        objects.add(value);
        text.add(name + "=");
      } else {
        text.add(name + "=" + plain(value));
      }
    });
    while (objects.size() < MOST_OBJECTS) objects.add(null);
    objects.add(0, machine.mirrorOf(text.toString()));
    if (journal == null) journal = (ClassType) machine.classesByName("mazetrace.Journal").get(0);
    Method step = journal.methodsByName("step").get(0);
    journal.invokeMethod(thread, step, objects, ClassType.INVOKE_SINGLE_THREADED);
  }

  static Map<String, Value> variables(StackFrame frame) {
    Map<String, Value> found = new LinkedHashMap<>();
    if (!frame.location().method().isStatic()) found.put("this", frame.thisObject());
    try {
      List<LocalVariable> visible = new ArrayList<>(frame.visibleVariables());
      Collections.sort(visible);
      Map<LocalVariable, Value> values = frame.getValues(visible);
      for (LocalVariable each : visible) found.put(each.name(), values.get(each));
    } catch (AbsentInformationException none) {
      // It has no variables.
    }
    return found;
  }

  static String plain(Value value) {
    if (value instanceof CharValue) return String.format("\"\\u%04x\"", ((CharValue) value).intValue());
    if (value instanceof BooleanValue) return value.toString();
    return value instanceof PrimitiveValue ? "" + ((PrimitiveValue) value).longValue() : "null";
  }
}
