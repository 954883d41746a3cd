package org.guideddr.env;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.guideddr.core.InvalidInputException;
import org.junit.jupiter.api.Test;

class EnvironmentsTest {
  @Test
  void findsAnEnvironmentByItsName() {
    assertThat(Environments.named("pendulum")).isInstanceOf(Pendulum.class);
    assertThat(Environments.all()).extracting(Environment::name).doesNotHaveDuplicates();
  }

  @Test
  void refusesAnUnknownNameAndOffersTheNearest() {
    assertThatThrownBy(() -> Environments.named("pendulm"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageStartingWith("unknown environment 'pendulm'; did you mean 'pendulum'?");
  }
}
