package io.pagewise.sql.resolve;

import io.pagewise.sql.query.Routines;
import io.pagewise.types.cache.BoundedCache;
import io.pagewise.types.codec.Types;
import io.pagewise.types.system.FunctionRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the function that a call means.
public final class FunctionLookup {
  /// A call, as far as it decides the function.
  ///
  /// @param schemas where to look, in order
  /// @param names of the last arguments
  /// @param packed whether the last argument was written with VARIADIC
  public record Request(
      List<Integer> schemas,
      String name,
      List<Integer> types,
      List<String> names,
      boolean packed) {}

  /// One way to read a call.
  ///
  /// @param declared the type that each argument meets
  /// @param places the parameter that each argument goes to
  /// @param spread whether the last arguments are the elements of a variadic parameter
  public record Match(
      CatalogFunction function, List<Integer> declared, List<Integer> places, boolean spread) {}

  private final Types types;
  private final Overloads<Match> overloads;
  private final BoundedCache<Integer, CatalogFunction> functions = Answers.byOids();
  private final BoundedCache<Request, List<Match>> answers = Answers.byRequest();

  FunctionLookup(Types types, Casts casts) {
    this.types = types;
    this.overloads = new Overloads<>(types, casts, Match::declared);
  }

  public CatalogFunction get(int oid) {
    return functions.get(
        oid, _ -> CatalogFunction.of(Routines.row(types.system(), oid), types.system()));
  }

  /// The best matches: none if nothing fits, and several if the call is ambiguous.
  public List<Match> find(Request request) {
    return answers.get(
        request,
        _ -> {
          List<Match> all = candidates(request);
          List<Match> exact =
              all.stream().filter(one -> one.declared().equals(request.types())).toList();
          return exact.isEmpty() ? overloads.best(all, request.types()) : exact;
        });
  }

  /// Of matches that take the same types, one in an earlier schema hides the rest, and then one
  /// that is not variadic.
  private List<Match> candidates(Request request) {
    List<FunctionRow> rows = FunctionRow.named(types.system(), request.name());
    var visible = new ArrayList<Match>();
    for (int schema : request.schemas()) {
      var here = new ArrayList<Match>();
      for (FunctionRow row : rows) {
        Match match = row.namespace() == schema ? match(get(row.oid()), request) : null;
        if (match != null && visible.stream().noneMatch(other -> sameTypes(match, other))) {
          here.add(match);
        }
      }
      for (Match match : here) {
        if (!match.spread()
            || here.stream().noneMatch(other -> !other.spread() && sameTypes(match, other))) {
          visible.add(match);
        }
      }
    }
    return visible;
  }

  private static boolean sameTypes(Match left, Match right) {
    return left.declared().equals(right.declared());
  }

  private static @Nullable Match match(CatalogFunction function, Request request) {
    List<Integer> parameters = function.parameterTypes();
    int count = request.types().size();
    int positional = count - request.names().size();
    boolean variadic = function.variadicElement() != 0 && !request.packed();
    boolean spread = variadic && count >= parameters.size();
    if ((count > parameters.size() && !spread) || (variadic && positional < count)) {
      return null;
    }
    var declared = new ArrayList<Integer>();
    var places = new ArrayList<Integer>();
    for (int i = 0; i < count; i++) {
      int place =
          i < positional
              ? Math.min(i, parameters.size() - 1)
              : function.parameterNames().indexOf(request.names().get(i - positional));
      if (i >= positional && place < positional) {
        return null;
      }
      places.add(place);
      declared.add(
          spread && place == parameters.size() - 1
              ? function.variadicElement()
              : parameters.get(place));
    }
    boolean complete =
        IntStream.range(0, parameters.size() - function.defaults()).allMatch(places::contains);
    return complete ? new Match(function, declared, places, spread) : null;
  }
}
