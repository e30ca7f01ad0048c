package io.github.dualjit.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import io.github.dualjit.kernel.Precision;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objenesis.strategy.StdInstantiatorStrategy;

class KryoTest {
  private static final Limits LIMITS = Limits.standard().withNodes(7).withSteps(8).withTape(9);
  private static final List<Object> VALUES =
      List.of(
          SerializationTest.stored(),
          SerializationTest.storedWithData(),
          Code.of(2, x -> x[0] * Math.sin(x[1])),
          Jit.standard().with(Precision.FLOAT32).with(LIMITS),
          LIMITS);

  private static Kryo asInSpark() {
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    kryo.setReferences(true);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    return kryo;
  }

  private static Object send(Kryo kryo, Object value) {
    Output out = new Output(256, -1);
    kryo.writeClassAndObject(out, value);
    return kryo.readClassAndObject(new Input(out.toBytes()));
  }

  @Test
  void everythingSerializableSurvivesWithoutRegistration() {
    for (Object value : VALUES) {
      assertEquals(value, send(asInSpark(), value));
      assertEquals(value, asInSpark().copy(value));
    }
  }

  @Test
  void theJavaSerializerServesWhereRegistrationIsRequired() {
    for (Object value : VALUES) {
      Kryo kryo = new Kryo();
      kryo.register(value.getClass(), new JavaSerializer());
      assertEquals(value, send(kryo, value));
    }
  }

  @Test
  void aLambdaTravels() {
    double k = 3;
    Model model = Model.of(UserFunction.of("f", x -> k * x).apply(Functions.variable("x")));
    Model copy = (Model) send(asInSpark(), model);
    assertEquals(6, TreeEvaluator.evaluate(copy.outputs().get(0), Map.of("x", 2.0)));
  }
}
