// The peer's only C++: wraps our buffers as matrices, and turns exceptions into statuses.
#include "imgproc.h"

#include <opencv2/core/utility.hpp>
#include <opencv2/imgproc.hpp>

#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry/2d.hpp> // DIST_L1
#endif

#include <cmath>
#include <new>

namespace {

#if CV_VERSION_MAJOR * 10000 + CV_VERSION_MINOR * 100 + CV_VERSION_REVISION >= 40502
constexpr int spaghetti = cv::CCL_SPAGHETTI;
#else
constexpr int spaghetti = cv::CCL_DEFAULT; // the best that these versions have
#endif

template <typename Work> fb_status guarded(Work work) noexcept {
    try {
        work();
        return FB_OK;
    } catch (const std::bad_alloc &) {
        return FB_ERROR_MEMORY;
    } catch (const cv::Exception &error) {
        return error.code == cv::Error::StsNoMem ? FB_ERROR_MEMORY : FB_ERROR_UNSUPPORTED;
    } catch (...) {
        return FB_ERROR_UNSUPPORTED;
    }
}

cv::Mat matrix(const fb_grid *size, int type, void *data, size_t row_bytes) {
    return {static_cast<int>(size->rows), static_cast<int>(size->cols), type, data, row_bytes};
}

cv::Mat matrix(const fb_grid *mask) {
    return matrix(mask, CV_8U, const_cast<uint8_t *>(mask->cells), mask->stride);
}

fb_status measure_distances(const fb_grid *mask, int type, void *cells, uint32_t *greatest) {
    return guarded([&] {
        cv::Mat distances = matrix(mask, type, cells, cv::Mat::AUTO_STEP);
        cv::distanceTransform(matrix(mask), distances, cv::DIST_L1, cv::DIST_MASK_3, type);
        *greatest = static_cast<uint32_t>(cv::norm(distances, cv::NORM_INF));
    });
}

// A sum is below 2^50, so the product with the area is within a quarter of it.
uint64_t sum_of(double mean, uint32_t area) {
    return static_cast<uint64_t>(std::llrint(mean * area));
}

} // namespace

fb_status imgproc_use_threads(uint32_t threads) {
    return guarded([&] {
        // TBB warns on standard error when asked for more threads than there are CPUs.
        static const int cpus = cv::getNumberOfCPUs();
        const int wanted = std::min(static_cast<int>(threads), cpus);
        if (cv::getNumThreads() != wanted) {
            cv::setNumThreads(wanted);
        }
    });
}

void imgproc_for_rows(uint32_t rows, imgproc_row_task *task, const void *job) {
    const auto run = [&](const cv::Range &range) {
        for (int row = range.start; row < range.end; row++) {
            task(job, static_cast<uint32_t>(row));
        }
    };
    const cv::Range all(0, static_cast<int>(rows));
    // A task gives the same result when repeated, so this thread can stand in for a failed pool.
    if (guarded([&] { cv::parallel_for_(all, run, cv::getNumThreads()); }) != FB_OK) {
        run(all);
    }
}

fb_status imgproc_label(const fb_grid *mask, uint32_t connectivity, uint32_t *labels, size_t stride,
                        uint32_t *regions) {
    return guarded([&] {
        cv::Mat map = matrix(mask, CV_32S, labels, stride * sizeof *labels);
        // At either connectivity, Spaghetti is ahead of SAUF and BBDT over the patterns.
        const int with_background = cv::connectedComponents(
            matrix(mask), map, static_cast<int>(connectivity), CV_32S, spaghetti);
        *regions = static_cast<uint32_t>(with_background - 1);
    });
}

fb_status imgproc_label_regions(const fb_grid *mask, uint32_t connectivity, fb_answer *answer,
                                fb_region_table *table) {
    return guarded([&] {
        cv::Mat map = matrix(mask, CV_32S, answer->labels, answer->stride * sizeof(uint32_t));
        cv::Mat bounds, centroids;
        const int with_background =
            cv::connectedComponentsWithStats(matrix(mask), map, bounds, centroids,
                                             static_cast<int>(connectivity), CV_32S, spaghetti);
        answer->regions = static_cast<uint32_t>(with_background - 1);
        if (!resize_table(table, answer->regions)) {
            throw std::bad_alloc();
        }
        for (int label = 1; label < with_background; label++) {
            const uint32_t *box = bounds.ptr<uint32_t>(label);
            fb_region_stats &region = table->regions[label - 1] = {};
            region.area = box[cv::CC_STAT_AREA];
            region.top = box[cv::CC_STAT_TOP];
            region.left = box[cv::CC_STAT_LEFT];
            region.bottom = region.top + box[cv::CC_STAT_HEIGHT] - 1;
            region.right = region.left + box[cv::CC_STAT_WIDTH] - 1;
            region.col_sum = sum_of(centroids.ptr<double>(label)[0], region.area);
            region.row_sum = sum_of(centroids.ptr<double>(label)[1], region.area);
        }
    });
}

fb_status imgproc_fill(const fb_grid *mask, fb_cell seed, uint8_t value) {
    return guarded([&] {
        cv::Mat cells = matrix(mask);
        cv::floodFill(cells, {static_cast<int>(seed.col), static_cast<int>(seed.row)}, value);
    });
}

fb_status imgproc_dilate(const fb_grid *mask, uint8_t *cells, bool *full) {
    return guarded([&] {
        cv::Mat grown = matrix(mask, CV_8U, cells, cv::Mat::AUTO_STEP);
        cv::dilate(matrix(mask), grown, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
        *full = static_cast<size_t>(cv::countNonZero(grown)) == grown.total();
    });
}

fb_status imgproc_byte_distances(const fb_grid *mask, uint8_t *distances, uint32_t *greatest) {
    return measure_distances(mask, CV_8U, distances, greatest);
}

fb_status imgproc_float_distances(const fb_grid *mask, float *distances, uint32_t *greatest) {
    return measure_distances(mask, CV_32F, distances, greatest);
}
