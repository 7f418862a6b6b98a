import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/**
 * Stands in for javac: java Instrument.java FLAGS... COPIES... Journal.java
 *
 * <p>It compiles the copies with a call to Journal before each statement, on that statement's line.
 * Stopping at each line in a debugger is many times slower.
 */
public class Instrument extends TreeScanner<Void, Void> {
  static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  static final String CLOSING =
      "} catch (java.lang.Throwable $thrown) { mazetrace.Journal.isThrowing = true; throw $thrown; }"
          + " finally { mazetrace.Journal.leave(); }";

  final CompilationUnitTree unit;
  final SourcePositions positions;
  final String text;
  final int file;
  final boolean initialises;
  final TreeMap<Integer, String> insertions = new TreeMap<>();
  List<String> variables; // in scope, or null outside a method

  public static void main(String[] arguments) throws Exception {
    Map<Path, String> copies = new LinkedHashMap<>();
    for (String name : Arrays.copyOf(arguments, arguments.length - 1)) {
      if (name.endsWith(".java")) copies.put(Path.of(name), Files.readString(Path.of(name)));
    }
    // A variable that is given a first value can be read anywhere, but a lambda may then refuse it.
    for (boolean initialises : new boolean[] {true, false}) {
      int file = 0;
      for (Path path : copies.keySet()) Files.writeString(path, rewritten(path, file++, initialises));
      if (JAVAC.run(null, null, OutputStream.nullOutputStream(), arguments) == 0) return;
      for (Path path : copies.keySet()) Files.writeString(path, copies.get(path));
    }
    System.exit(JAVAC.run(null, null, null, arguments)); // for its own errors
  }

  static String rewritten(Path path, int file, boolean initialises) throws IOException {
    var sources = JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    var task = (JavacTask) JAVAC.getTask(null, sources, error -> {}, null, null, sources.getJavaFileObjects(path));
    var unit = task.parse().iterator().next();
    var instrument = new Instrument(unit, Trees.instance(task), file, initialises);
    instrument.scan(unit, null);
    var text = new StringBuilder(instrument.text);
    instrument.insertions.descendingMap().forEach((at, code) -> text.insert(Math.max(0, at), code));
    return text.toString();
  }

  Instrument(CompilationUnitTree unit, Trees trees, int file, boolean initialises) throws IOException {
    this.unit = unit;
    this.positions = trees.getSourcePositions();
    this.text = unit.getSourceFile().getCharContent(true).toString();
    this.file = file;
    this.initialises = initialises;
  }

  @Override
  public Void visitClass(ClassTree type, Void none) {
    List<String> outer = variables;
    variables = null;
    for (Tree member : type.getMembers()) if (!(member instanceof BlockTree)) scan(member, null);
    variables = outer;
    return null;
  }

  @Override
  public Void visitMethod(MethodTree method, Void none) {
    BlockTree body = method.getBody();
    if (body == null) return null;
    variables = new ArrayList<>();
    if (!method.getModifiers().getFlags().contains(Modifier.STATIC)) variables.add("this");
    for (VariableTree each : method.getParameters()) variables.add(each.getName().toString());
    List<? extends StatementTree> statements = body.getStatements();
    boolean delegates = !statements.isEmpty() && statements.get(0).toString().matches("(?s)(this|super)\\(.*");
    int opening = delegates ? end(statements.get(0)) : start(body) + 1;
    insert(opening, "mazetrace.Journal.enter(\"" + method.getName() + "\"); try {" + step(body) + ";");
    each(statements.subList(delegates ? 1 : 0, statements.size()));
    insert(end(body) - 1, CLOSING);
    variables = null;
    return null;
  }

  @Override
  public Void visitLambdaExpression(LambdaExpressionTree lambda, Void none) {
    return null;
  }

  @Override
  public Void visitBlock(BlockTree block, Void none) {
    return each(block.getStatements());
  }

  @Override
  public Void visitCase(CaseTree branch, Void none) {
    return branch.getStatements() == null ? super.visitCase(branch, null) : each(branch.getStatements());
  }

  @Override
  public Void visitVariable(VariableTree variable, Void none) {
    scan(variable.getInitializer(), null);
    if (variables == null) return null;
    int end = end(variable) - 1;
    boolean isBare = variable.getInitializer() == null;
    boolean canSet = initialises && !variable.getModifiers().getFlags().contains(Modifier.FINAL);
    if (isBare && canSet) insert(",;".indexOf(text.charAt(end)) < 0 ? end + 1 : end, "=" + zero(variable));
    if (!isBare || canSet) variables.add(variable.getName().toString());
    return null;
  }

  @Override
  public Void visitCatch(CatchTree clause, Void none) {
    return scan(clause.getBlock(), null);
  }

  @Override
  public Void visitTry(TryTree attempt, Void none) {
    scan(attempt.getBlock(), null);
    scan(attempt.getCatches(), null);
    return scan(attempt.getFinallyBlock(), null);
  }

  @Override
  public Void visitInstanceOf(InstanceOfTree test, Void none) {
    return null; // a pattern's variable takes no first value
  }

  @Override
  public Void visitIf(IfTree choice, Void none) {
    body(choice.getThenStatement());
    return body(choice.getElseStatement());
  }

  @Override
  public Void visitWhileLoop(WhileLoopTree loop, Void none) {
    condition(((ParenthesizedTree) loop.getCondition()).getExpression());
    return body(loop.getStatement());
  }

  @Override
  public Void visitDoWhileLoop(DoWhileLoopTree loop, Void none) {
    condition(((ParenthesizedTree) loop.getCondition()).getExpression());
    return body(loop.getStatement());
  }

  @Override
  public Void visitForLoop(ForLoopTree loop, Void none) {
    return scoped(() -> {
      scan(loop.getInitializer(), null);
      condition(loop.getCondition());
      body(loop.getStatement());
    });
  }

  @Override
  public Void visitEnhancedForLoop(EnhancedForLoopTree loop, Void none) {
    return scoped(() -> {
      variables.add(loop.getVariable().getName().toString());
      body(loop.getStatement());
    });
  }

  Void each(List<? extends StatementTree> statements) {
    return scoped(() -> {
      int before = -1;
      for (StatementTree statement : statements) {
        if (start(statement) > before) insert(start(statement), step(statement) + ";");
        before = start(statement); // which `int a, b` share
        scan(statement, null);
      }
    });
  }

  Void body(StatementTree statement) {
    if (statement == null || statement instanceof BlockTree) return scan(statement, null);
    insert(start(statement), "{");
    each(List.of(statement));
    insert(end(statement), "}");
    return null;
  }

  /** A constant one must stay so, for what follows the loop. */
  void condition(ExpressionTree test) {
    if (test == null || test instanceof LiteralTree) return;
    insert(start(test), step(test) + " && (");
    insert(end(test), ")");
  }

  Void scoped(Runnable scanning) {
    if (variables == null) return null;
    int outer = variables.size();
    scanning.run();
    variables.subList(outer, variables.size()).clear();
    return null;
  }

  String step(Tree at) {
    String names = String.join(",", variables);
    long line = unit.getLineMap().getLineNumber(start(at));
    return "mazetrace.Journal.step(" + file + "," + line + ",\"" + names + "\",new Object[] {" + names + "})";
  }

  static String zero(VariableTree variable) {
    boolean isPrimitive = variable.getType() instanceof PrimitiveTypeTree;
    return !isPrimitive ? "null" : variable.getType().toString().equals("boolean") ? "false" : "0";
  }

  void insert(int at, String code) {
    insertions.merge(at, code, String::concat);
  }

  int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }
}
