package org.guideddr.nn;

import org.guideddr.numeric.Activations;
import org.guideddr.numeric.Matrix;

/** What follows each hidden layer. */
public enum Activation {
  TANH,
  RELU;

  void forward(Matrix values) {
    switch (this) {
      case TANH -> Activations.tanh(values);
      case RELU -> Activations.relu(values);
    }
  }

  /** Adds to a gradient's tangent what comes of the slope itself changing. ReLU's does not. */
  void addCurvature(Matrix outputs, Matrix inputTangent, Matrix inputGradient, Matrix tangent) {
    if (this == TANH) {
      Activations.addTanhCurvature(outputs, inputTangent, inputGradient, tangent);
    }
  }

  /** Both slopes follow from the outputs, so a pass need not keep the inputs. */
  void backward(Matrix outputs, Matrix gradient) {
    switch (this) {
      case TANH -> Activations.tanhBackward(outputs, gradient);
      case RELU -> Activations.reluBackward(outputs, gradient);
    }
  }
}
