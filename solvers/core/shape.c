/* Shapes: their text, their limits, and an input's width of cell. */
#include <floodbench/error.h>
#include <floodbench/problem.h>

#include <inttypes.h>

fb_size_name fb_size_text(fb_shape shape) {
    fb_size_name name;
    int used = shape.layers > 1 ? sprintf(name.text, "%ux", shape.layers) : 0;
    sprintf(name.text + used, "%ux%u", shape.rows, shape.cols);
    return name;
}

fb_status fb_check_size(uint64_t rows, uint64_t cols, fb_error *error) {
    if (rows == 0 || cols == 0) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found the size %" PRIu64 "x%" PRIu64
                       ", expected at least one row and one column",
                       rows, cols);
    }
    const char *limit = rows > FB_MAX_SIDE || cols > FB_MAX_SIDE ? "1,000,000 a side"
                        : rows * cols > FB_MAX_CELLS             ? "2^30 (1,073,741,824) cells"
                                                                 : NULL;
    return limit ? FB_FAIL(error, FB_ERROR_LIMIT,
                           "found the size %" PRIu64 "x%" PRIu64 ", past the limit of %s", rows,
                           cols, limit)
                 : FB_OK;
}

fb_status fb_check_shape(fb_shape shape, fb_error *error) {
    fb_status status = fb_check_size(shape.rows, shape.cols, error);
    if (status == FB_OK && (shape.layers > FB_MAX_SIDE || fb_shape_cells(shape) > FB_MAX_CELLS)) {
        return FB_FAIL(error, FB_ERROR_LIMIT,
                       "found the size %s, past the limit of 1,000,000 layers or of 2^30 "
                       "(1,073,741,824) cells",
                       fb_size_text(shape).text);
    }
    if (status == FB_OK && (shape.cell_bytes > 8 || (shape.cell_bytes & (shape.cell_bytes - 1)))) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "found cells of %u bytes, expected 1, 2, 4 or 8",
                       shape.cell_bytes);
    }
    return status;
}

fb_shape fb_input_shape(const fb_input *input) {
    fb_shape shape = fb_grid_shape(&input->grid);
    if (!input->grid.cell_bytes) {
        shape.cell_bytes = fb_cell_bytes_named_by(input->problem);
    }
    return shape;
}

fb_status fb_check_input_shape(const fb_input *input, fb_error *error) {
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    if (!problem) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no problem %d", (int)input->problem);
    }
    fb_shape shape = fb_input_shape(input);
    uint32_t named = fb_cell_bytes_named_by(input->problem);
    if (shape.cell_bytes != named && (named > 1 || !problem->has_values)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "found cells of %u bytes, expected %u",
                       shape.cell_bytes, named);
    }
    if (shape.layers > 1 && !problem->has_volumes) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "%s takes flat grids, not %u layers",
                       problem->info->name, shape.layers);
    }
    return fb_check_shape(shape, error);
}

fb_problem fb_problem_for_width(fb_problem problem, uint32_t cell_bytes) {
    const fb_problem_descriptor *descriptor = fb_descriptor(problem);
    if (!descriptor || !descriptor->has_values) {
        return problem;
    }
    return cell_bytes > 1 ? (fb_problem)(8 * cell_bytes) : descriptor->info->problem;
}

void fb_set_grid(fb_input *input, fb_grid grid) {
    input->problem = fb_problem_for_width(input->problem, grid.cell_bytes);
    input->grid = grid;
}
