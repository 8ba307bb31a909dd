package dev.truetap.webdriver.internal.locator;

import dev.truetap.webdriver.internal.source.PageElement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * WebDriverAgent's class chain: types with slashes between them, each with tests and an index in
 * brackets. An index counts all that its step has matched, and not the children of each parent.
 */
final class ClassChain implements ElementLocator {
  private static final Pattern TYPE = Pattern.compile(PageElement.TYPE_PREFIX + "[A-Za-z]++|\\*");
  private static final Pattern INDEX = Pattern.compile("-?[0-9]{1,9}");

  /** Narrows a set of positions in the list of a page's elements. */
  private interface Filter {
    void apply(List<PageElement> page, BitSet positions);
  }

  private record Step(boolean anyDepth, List<Filter> filters) {}

  private final List<Step> steps = new ArrayList<>();
  private final PredicateParser predicates = new PredicateParser();

  ClassChain(String chain) {
    Cursor in = new Cursor(chain);
    do {
      steps.add(step(in));
    } while (in.take("/"));
    if (!in.atEnd()) {
      throw in.expected("/, [ or the end");
    }
  }

  @Override
  public List<PageElement> find(PageElement scope) {
    List<PageElement> page = scope.page().elements();
    BitSet found = new BitSet();
    found.set(scope.position());
    for (Step step : steps) {
      BitSet next = new BitSet();
      for (PageElement element : scope.subtree()) {
        int parent = element.node().parentIndex();
        if (parent >= 0 && (found.get(parent) || (step.anyDepth() && next.get(parent)))) {
          next.set(element.position());
        }
      }
      step.filters().forEach(filter -> filter.apply(page, next));
      found = next;
    }
    return found.stream().mapToObj(page::get).toList();
  }

  private Step step(Cursor in) {
    boolean anyDepth = in.take("**");
    if (anyDepth) {
      in.expect("/");
    }
    String type = in.take(TYPE);
    if (type == null) {
      throw in.expected("a type such as XCUIElementTypeButton, or *");
    }
    List<Filter> filters = new ArrayList<>();
    if (!type.equals("*") && !type.equals(PageElement.TYPE_PREFIX + "Any")) {
      filters.add(matching(element -> element.type().equals(type)));
    }
    while (in.take("[")) {
      if (in.sees("`")) {
        filters.add(matching(predicate(in, '`')));
      } else if (in.sees("$")) {
        filters.add(holding(predicate(in, '$')));
      } else {
        filters.add(index(in));
      }
      in.expect("]");
    }
    return new Step(anyDepth, filters);
  }

  /** The predicate between two such marks. Inside it, the mark is written twice. */
  private Predicate<PageElement> predicate(Cursor in, char mark) {
    int start = in.next();
    in.takeChar();
    StringBuilder text = new StringBuilder();
    List<Integer> offsets = new ArrayList<>();
    while (true) {
      offsets.add(in.offset());
      int c = in.takeChar();
      if (c < 0) {
        throw in.error(start, "this " + mark + " is never closed");
      }
      if (c == mark && !in.takeChar(mark)) {
        return predicates.parse(new Cursor(text.toString(), offsets::get));
      }
      text.append((char) c);
    }
  }

  private static Filter index(Cursor in) {
    int start = in.next();
    String digits = in.take(INDEX);
    if (digits == null) {
      throw in.expected("an index, or a predicate between two ` or two $");
    }
    int index = Integer.parseInt(digits);
    if (index == 0) {
      throw in.error(start, "an index counts from 1, or from -1 at the end");
    }
    return (page, positions) -> {
      int[] all = positions.stream().toArray();
      int chosen = index > 0 ? index - 1 : all.length + index;
      positions.clear();
      if (chosen >= 0 && chosen < all.length) {
        positions.set(all[chosen]);
      }
    };
  }

  private static Filter matching(Predicate<PageElement> test) {
    return (page, positions) -> {
      for (int i = positions.nextSetBit(0); i >= 0; i = positions.nextSetBit(i + 1)) {
        positions.set(i, test.test(page.get(i)));
      }
    };
  }

  /** Keeps those that pass the test or hold an element that does, as XCTest's containing does. */
  private static Filter holding(Predicate<PageElement> test) {
    return (page, positions) -> {
      BitSet holders = new BitSet();
      for (int i = page.size() - 1; i > 0; i--) {
        if (holders.get(i) || test.test(page.get(i))) {
          holders.set(i);
          holders.set(page.get(i).node().parentIndex());
        }
      }
      positions.and(holders);
    };
  }
}
