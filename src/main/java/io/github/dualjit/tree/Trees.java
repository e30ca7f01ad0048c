package io.github.dualjit.tree;

import io.github.dualjit.op.UserOps;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one bridge between the exported expression types and the nodes that they hide. */
public final class Trees {
  /** What the {@code expr} package hands down when it is initialised. */
  public interface Access {
    Node node(Object term);

    Object wrap(Node node);

    UserOps operations(Object userFunction);
  }

  private static volatile @Nullable Access access;

  private Trees() {}

  public static void install(Access given) {
    if (access == null) {
      access = given;
    }
  }

  /** The node of an {@code Expr} or a {@code Condition}. */
  public static Node node(Object exprOrCondition) {
    return access().node(exprOrCondition);
  }

  /** The {@code Expr}, {@code Variable} or {@code Condition} of a node. */
  public static <T> T wrap(Node node, Class<T> type) {
    return type.cast(access().wrap(node));
  }

  /** The operations of a {@code UserFunction}. */
  public static UserOps operations(Object userFunction) {
    return access().operations(userFunction);
  }

  private static Access access() {
    if (access == null) {
      try {
        Class.forName("io.github.dualjit.expr.Term");
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return Objects.requireNonNull(access);
  }
}
