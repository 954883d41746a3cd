package org.guideddr.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MatrixTest {
  private final Matrix matrix = Batches.gaussians(3, 40, RandomStream.of(0));

  @Test
  void setColumnWritesOnlyItsOwnEntries() {
    float[] expected = Batches.samples(matrix);
    expected[3 * 17 + 1] = 6;
    expected[3 * 17 + 2] = 7;
    matrix.setColumn(17, 1, new float[] {5, 6, 7, 8}, 1, 2);
    assertThat(Batches.samples(matrix)).containsExactly(expected);
  }

  @Test
  void shrinkingKeepsTheFirstColumnsAndZeroesThePadding() {
    float[] before = Batches.samples(matrix);
    matrix.resize(18);
    assertThat(Batches.samples(matrix)).containsExactly(Arrays.copyOf(before, 3 * 18));
    assertThat(Arrays.copyOfRange(matrix.data, matrix.index(2, 18), matrix.index(2, 31) + 1))
        .containsOnly(0);
  }

  @Test
  void paddingIsOutOfBounds() {
    matrix.resize(5);
    assertThatIndexOutOfBoundsException().isThrownBy(() -> matrix.get(0, 5));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> matrix.set(3, 0, 1));
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> matrix.setColumn(0, 2, new float[2], 0, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> matrix.resize(41));
    assertThatIllegalArgumentException().isThrownBy(() -> new Matrix(0, 1));
  }
}
