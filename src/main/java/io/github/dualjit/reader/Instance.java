package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Layout;
import org.jspecify.annotations.Nullable;

/** An object with fields. */
final class Instance extends Obj {
  final Layout layout;

  Instance(Layout layout, @Nullable Object host, long birth, int guard) {
    super(host, birth, guard);
    this.layout = layout;
  }

  @Override
  Class<?> type() {
    return layout.type;
  }

  @Override
  int size() {
    return layout.fields.size();
  }

  @Override
  Class<?> typeOf(int cell) {
    return layout.fields.get(cell).type;
  }
}
